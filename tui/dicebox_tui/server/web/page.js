// The page's side of a visit, after play/taps.js: the socket, the address, and the browser's own tools.

const PING_MS = 10000;
const PATIENCE_MS = 4000;
const LONGEST_PAUSE_MS = 3000;

const [line, said] = ["line", "said"].map((id) => document.getElementById(id));
const here = () => location.pathname + location.hash;
let socket, silence, retry, lineTimer, ended, revision = 0, failures = 0, shownAt = 0;

const table = tapTable(post);
const { picture } = table;
table.root.role = "main";
document.body.append(table.root);

function post(tap) {
  if (socket?.readyState !== WebSocket.OPEN) return table.heard();
  socket.send(JSON.stringify({ value: "", revision, fields: {}, ...tap }));
  silence ??= setTimeout(reconnect, PATIENCE_MS);
}

function sayOnLine(text, briefly) {
  clearTimeout(lineTimer);
  line.textContent = text;
  line.className = briefly ? "brief" : "";
  if (briefly) lineTimer = setTimeout(() => sayOnLine(""), 2500);
}

// The socket.

function connect() {
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  silence = setTimeout(reconnect, 2 * PATIENCE_MS);
  socket.onopen = () => post({ do: "open", value: here() });
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = reconnect;
}

// A dead socket may take minutes to close, so it is dropped without waiting.
function drop() {
  silence = void clearTimeout(silence);
  if (socket) (socket.onopen = socket.onmessage = socket.onclose = null), socket.close();
  socket = null;
  table.stop();
  table.heard();
  document.body.classList.add("offline");
}

function reconnect() {
  drop();
  sayOnLine(line.dataset.offline);
  retry = setTimeout(connect, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++));
}

// A phone that was locked may hold a socket that only looks open.
function check() {
  if (ended || document.hidden) return;
  if (socket) post({ do: "ping" });
  else connect();
}

function hear(message) {
  silence = void clearTimeout(silence);
  if (message.ended) return (ended = true), drop(), sayOnLine(message.ended);
  if (!message.html) return;
  if (document.body.classList.contains("offline")) sayOnLine("");
  document.body.classList.remove("offline");
  failures = 0;
  show(message);
}

// Screens.

function show(screen) {
  const { address, download } = screen;
  const elsewhere = address && address.path !== here();
  if (elsewhere) history[address.push ? "pushState" : "replaceState"](null, "", address.path);
  revision = screen.revision;
  document.title = screen.title;
  table.show(screen, { afresh: elsewhere });
  table.heard();
  if (elsewhere) scrollTo(0, 0), picture.focus({ preventScroll: true });
  if (said.textContent !== screen.said) said.textContent = screen.said;
  if (download) {
    const href = URL.createObjectURL(new Blob([download.text], { type: "application/json" }));
    element("a", { href, download: download.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

picture.addEventListener("drawn", () => {
  shownAt = Date.now();
  tick();
  for (const box of picture.querySelectorAll(".dx-scroll, .dx-foes, pre"))
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  const dock = picture.querySelector(".dx-dock");
  document.body.style.setProperty("--dock", `${dock?.offsetHeight ?? 0}px`);
});

function tick() {
  const clock = picture.querySelector("[data-left]");
  if (!clock) return;
  const left = Math.max(0, Math.round(clock.dataset.left - (Date.now() - shownAt) / 1000));
  const parts = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor).slice(left < 3600);
  clock.textContent = parts.map((part, at) => `${part}`.padStart(at && 2, "0")).join(":");
}

// Plain HTTP has no navigator.clipboard; the older command works there, on selected text.
async function copy(code) {
  getSelection().selectAllChildren(code);
  const done = await (navigator.clipboard?.writeText(code.textContent) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  sayOnLine(done ? line.dataset.copied : line.dataset.uncopied, true);
}

picture.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    post({ do: "go", value: link.getAttribute("href") });
  }
  const copier = event.target.closest("[data-copy]");
  if (copier) copy(copier.previousElementSibling);
});
addEventListener("popstate", () => post({ do: "open", value: here() }));
addEventListener("offline", () => ended || reconnect());
for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, check);
setInterval(check, PING_MS);
setInterval(tick, 1000);
connect();
