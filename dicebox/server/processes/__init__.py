"""Starting and ending the processes of connections and bots."""
