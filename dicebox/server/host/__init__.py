"""What the host has: commands to a running server, backups and notifications."""
