"""A real JupyterLab on 127.0.0.1, in the Chromium found on PATH. Both stay off the network."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90  # seconds
PLAIN_HOST = "dicebox.test"  # loopback too, but a browser trusts it no more than a home network
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
LAB_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--ServerApp.terminals_enabled=False",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
FOLDERS = [
    "DICEBOX_HOME",
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


class Lab:
    """Opens notebooks. It notes scripts' `errors`, and requests that go `outside`."""

    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token
        self.errors, self.outside = [], []

    @contextmanager
    def notebook(self, *cells, theme="light", height=1100, scale=1):
        """The page of a new notebook with these cells: code as text, or ready-made cells."""
        name = secrets.token_hex(4)
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        with self.browser.new_context(
            viewport={"width": 1180, "height": height},
            color_scheme=theme,
            device_scale_factor=scale,
        ) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
            page.on("request", self._note)
            page.goto(f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
            expect(page.get_by_text("| Idle")).to_be_visible(timeout=1000 * PATIENCE)
            yield page

    def _note(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.outside.append(request.url)


def run_cell(page, index):
    """Run a cell, and return its output area."""
    page.evaluate(
        """async (index) => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )
    return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")


@contextmanager
def headless_chromium():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise FileNotFoundError("no chromium on PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS) as browser,
    ):
        yield browser


@contextmanager
def headless_lab(folder):
    """A `Lab` that keeps all its files under `folder`."""
    token, notebooks = secrets.token_hex(16), folder / "notebooks"
    notebooks.mkdir()
    for plugin, values in SETTINGS.items():
        path = folder / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    own = {name: str(folder / name) for name in FOLDERS}
    with (folder / "lab.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *LAB_FLAGS],
            cwd=notebooks,
            env=os.environ | own | {"JUPYTER_TOKEN": token, "LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        url = _address(server, folder)
        with headless_chromium() as browser:
            yield Lab(browser, notebooks, url, token)
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _address(server, folder):
    record = folder / "JUPYTER_RUNTIME_DIR" / f"jpserver-{server.pid}.json"
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if record.exists() and (text := record.read_text()).endswith("}"):
            return json.loads(text)["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(folder / 'lab.log').read_text()}")
