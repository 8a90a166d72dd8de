"""The fork server's program, which loads the app once for all the connections."""

import sys

from dicebox.games.own import door
from dicebox.server.processes.worker import serve_jobs
from dicebox_tui.ssh.visit import visit
from dicebox_tui.ssh.warm_up import warm_up

if __name__ == "__main__":
    door.keep_problems()  # the server has told them
    for file in sys.argv[2:]:
        door.run_file(file)
    warm_up()
    serve_jobs(visit)
