from dicebox.storage.records import read_records

__all__ = ["read_records"]
