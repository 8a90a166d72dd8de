from dicebox.storage.save_store import SaveStore

__all__ = ["SaveStore"]
