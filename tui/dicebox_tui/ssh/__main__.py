"""The fork server's program, which loads the app once for all the connections."""

from dicebox.server.processes.worker import serve_jobs
from dicebox_tui.ssh.visit import visit
from dicebox_tui.ssh.warm_up import warm_up

if __name__ == "__main__":
    warm_up()
    serve_jobs(visit)
