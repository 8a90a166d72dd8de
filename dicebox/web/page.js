// The page's side of a visit, after play/taps.js: the socket, the address, and the browser's own tools.

const PING_MS = 10000;
const PATIENCE_MS = 4000;
const LONGEST_PAUSE_MS = 3000;
const TOO_BIG = 1009; // a socket's closing code

const [line, said] = ["line", "said"].map((id) => document.getElementById(id));
const here = () => location.pathname + location.hash;
const formShown = () => picture.querySelector(".dx-stack[data-draft]")?.dataset.draft;
let socket, probe, silence, retry, drawing, lineTimer, ended, shownPath, wantsLight, light;
let tapsHeard = 0, failures = 0, unopened = 0, shownAt = 0;

// This tab's own, so that it outlasts a reload. A browser may refuse any storage.
const notes = new Proxy({}, {
  get(known, key) {
    try { return (known[key] ??= JSON.parse(sessionStorage.getItem(key)) ?? undefined); } catch {}
  },
  set(known, key, value) {
    try { sessionStorage.setItem(key, JSON.stringify((known[key] = value))); } catch {}
    return true;
  },
});

const table = tapTable(post, notes.drafts, (drafts) => (notes.drafts = drafts));
const { picture } = table;
table.root.role = "main";
document.body.append(table.root);

function post(tap) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ value: "", fields: {}, ...tap, revision: tap.revision ?? 0 }));
  silence ??= setTimeout(reconnect, PATIENCE_MS);
  return true;
}

function sayOnLine(text, briefly) {
  clearTimeout(lineTimer);
  line.textContent = text;
  line.className = briefly ? "brief" : "";
  if (briefly) lineTimer = setTimeout(() => sayOnLine(""), 2500);
}

// The socket.

function connect() {
  tapsHeard = 0;
  unopened++;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  silence = setTimeout(reconnect, 2 * PATIENCE_MS);
  // The server has forgotten this visit, so it is told what was half done.
  socket.onopen = () => ((unopened = 0), table.send("open", here(), notes.unsent));
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    reconnect();
    if (code === TOO_BIG && location.hash) end(line.dataset.tooBig); // or it would be sent again
  };
}

// Firefox holds a socket back for up to a minute after others have failed, and a fetch never.
async function connectIfUp() {
  clearTimeout(retry);
  const own = (probe = new AbortController());
  setTimeout(() => own.abort(), PATIENCE_MS);
  const edition = await fetch("/edition", { signal: own.signal }).then((reply) => reply.ok && reply.text()).catch(() => false);
  if (probe !== own) return;
  probe = null;
  if (!edition?.startsWith?.("dicebox ")) (unopened = 0), reconnect();
  else if (edition === line.dataset.edition) connect();
  else location.reload();
}

// A dead socket may take minutes to close, so it is dropped without waiting.
function drop() {
  silence = void clearTimeout(silence);
  if (socket) (socket.onopen = socket.onmessage = socket.onclose = null), socket.close();
  socket = probe = null;
  table.stop();
  document.body.classList.add("offline");
}

function reconnect() {
  clearTimeout(retry);
  drop();
  sayOnLine(unopened > 1 ? line.dataset.blocked : line.dataset.offline);
  retry = setTimeout(connectIfUp, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++));
}

function end(why) {
  ended = true;
  clearTimeout(retry);
  drop();
  sayOnLine(why);
}

// A phone that was locked may hold a socket that only looks open.
function check() {
  if (ended || document.hidden) return;
  if (socket) post({ do: "ping" });
  else if (!probe) connectIfUp();
}

function hear(message) {
  silence = void clearTimeout(silence);
  if (message.ended) return end(message.ended);
  if (message.anew) return location.replace(location.pathname.startsWith("/t/") ? here() : "/");
  if (!message.html) return;
  if (document.body.classList.contains("offline")) sayOnLine("");
  document.body.classList.remove("offline");
  failures = 0;
  // A slow phone skips to the latest screen, as when the bots are hurried.
  clearTimeout(drawing);
  if (message.taps > tapsHeard) {
    tapsHeard = message.taps;
    table.heard(message.refused);
    show(message);
  } else if (message.address || message.download) show(message);
  else drawing = setTimeout(show, 0, message);
}

// Screens.

function show(screen) {
  const { address, download } = screen;
  if (address && address.path !== here()) {
    if (address.push) history.pushState({ from: here() }, "", address.path);
    else history.replaceState(history.state, "", address.path);
  }
  const elsewhere = address && address.path !== shownPath;
  if (elsewhere && shownPath) table.drafts.cancelForm();
  shownPath = address?.path ?? shownPath;
  notes.unsent = screen.unsent;
  wantsLight = screen.awake;
  keepLit();
  const calls = (title) => title.startsWith("●");
  if (calls(screen.title) && !calls(document.title) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  document.title = screen.title;
  const asked = formShown();
  table.show(screen, { afresh: elsewhere });
  if (elsewhere || (asked && asked !== formShown())) scrollTo(0, 0);
  if (elsewhere) picture.focus({ preventScroll: true });
  if (said.textContent !== screen.said) said.textContent = screen.said;
  if (download) element("a", { href: download, download: "" }).click();
}

// Only a page on HTTPS may ask, and a browser lets go whenever the page is hidden.
function keepLit() {
  if (wantsLight && !document.hidden) light ??= navigator.wakeLock?.request("screen").catch(() => {});
  else light = void light?.then((lock) => lock?.release());
}

function measure() {
  for (const box of picture.querySelectorAll(".dx-scroll, pre"))
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  const dock = picture.querySelector(".dx-dock");
  document.body.style.setProperty("--dock", `${dock?.offsetHeight ?? 0}px`);
}

addEventListener("resize", measure);
picture.addEventListener("drawn", () => {
  shownAt = Date.now();
  tick();
  measure();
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
  const link = event.target.closest("a[href^='/']:not([download])");
  if (link && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const path = link.getAttribute("href");
    // The arrow and the phone's own Back must not undo each other.
    if (link.matches(".dx-back") && history.state?.from === path) (picture.ariaBusy = "true"), history.back();
    else table.send("go", path);
  }
  const copier = event.target.closest("[data-copy]");
  if (copier) copy(copier.previousElementSibling);
});
picture.addEventListener("change", async ({ target }) => {
  const [body] = target.files ?? [];
  if (!body) return;
  const { working, failed } = target.dataset;
  const outcome = target.closest("section").querySelector("output");
  const say = (text) => (outcome.textContent = text);
  say(working);
  const reply = await fetch("/import", { method: "POST", body, referrerPolicy: "origin" }).catch(() => {});
  const text = reply?.status <= 400 ? await reply.text() : failed;
  if (reply?.headers.get("Content-Type").startsWith("text/uri-list")) table.send("go", text);
  else say(text);
  target.value = "";
});
// What a fold opens must not lie behind the dock.
picture.addEventListener("toggle", ({ target }) => target.open && target.matches(".dx-confirm") && target.scrollIntoView({ block: "nearest" }), true);
addEventListener("popstate", () => table.send("open", here()));
addEventListener("offline", () => ended || reconnect());
// A page that was shown out tries again when somebody comes back to it, and not before.
const wake = () => ((ended &&= document.hidden), keepLit(), check());
for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, wake);
line.onclick = wake;
setInterval(check, PING_MS);
setInterval(tick, 1000);
connect();
