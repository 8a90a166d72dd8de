from dicebox.storage.folder import Folder

__all__ = ["Folder"]
