"""The settings of the app. All else that a person keeps is in `dicebox.storage`."""
