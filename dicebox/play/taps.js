// A match in a browser, after drafts.js. Python draws each screen and decides each move; this forwards taps.

const DOUBLE_TAP_MS = 500;
const COMPOSING = 229; // Safari's only sign that an Enter ends an input method's composition
const PEEK_MS = 120;
const THUMB_PIXELS = 30;
const REPEATED = ["key", "more", "fewer", "plan", "undo", "redo"]; // two quick taps on these are meant

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Made once and outside the picture: redrawing a slider would drop it in mid-drag.
function replayBar(send) {
  const slider = element("input", { type: "range", min: 0 });
  const seek = () => send("replay", slider.value);
  const stepper = (text, step) =>
    element("button", { className: "dx-button", onclick: () => (slider.stepUp(step), seek()) }, text);
  const controls = [stepper("‹", -1), slider, stepper("›", 1)];
  const label = element("span", { className: "dx-aside" });
  const bar = element("div", { className: "dx-replay" }, ...controls, label);
  slider.oninput = seek;

  function update(replay, moved) {
    bar.style.display = replay ? "" : "none";
    if (!replay) return;
    slider.max = replay.of;
    if (moved || !bar.matches(":focus-within, :hover")) slider.value = replay.at;
    label.textContent = replay.label;
    controls.forEach((control, place) => control.setAttribute("aria-label", replay.names[place]));
  }
  return { bar, update };
}

const kindOf = (node) => [node.nodeName, node.id, node.name, node.classList?.[0], node.dataset?.draft].join();

// Change only what differs, so that a field keeps its text and a phone its keyboard.
function patch(parent, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, place) => {
    const old = [...parent.childNodes].slice(place).find((each) => kindOf(each) === kindOf(node));
    if (!old) return parent.insertBefore(node, parent.childNodes[place] ?? null);
    while (parent.childNodes[place] !== old) parent.childNodes[place].remove();
    if (!node.attributes) return old.data === node.data || (old.data = node.data);
    for (const { name } of [...old.attributes])
      if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of node.attributes)
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    if (!("keep" in old.dataset)) patch(old, node); // the script writes in those
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

// `post` takes each tap to Python. Give each screen to `show`, and call `heard` on each answer.
function tapTable(post, ...keptDrafts) {
  const picture = element("div", { tabIndex: -1, className: "dx-picture" });
  const inputs = () => [...picture.querySelectorAll("input, select")];
  const filled = () => inputs().filter((input) => input.type !== "checkbox" || input.checked);
  const fields = () => Object.fromEntries(filled().map((input) => [input.name, input.value]));
  const identity = (control) => control.name || `${control.dataset.do} ${control.dataset.value}`;
  const drafts = draftBook(picture, ...keptDrafts);
  const unanswered = []; // the drafts that each tap has taken
  let screen, revision, timer, peeking, lastClick, pressed, touched, behind;

  function send(action, value = "", more = {}) {
    clearTimeout(peeking);
    if (action === "close" || action === "back") drafts.cancelForm();
    if (!post({ do: action, value, revision, fields: { ...fields(), ...more } })) return;
    unanswered.push(drafts.takenBy(action === "edit" ? "send" : action));
    picture.ariaBusy = "true";
  }
  function heard(refused) {
    const taken = unanswered.shift() ?? [];
    if (!refused) drafts.spend(taken);
    picture.ariaBusy = `${unanswered.length > 0}`;
  }
  function stop() {
    clearTimeout(timer);
    while (unanswered.length) heard(true);
  }
  const replay = replayBar(send);

  // A button that is redrawn between its press and its release would get no click.
  function show(latest, { afresh } = {}) {
    screen = latest;
    if (afresh) picture.replaceChildren();
    behind = pressed && !afresh;
    if (!behind) draw();
  }
  function release() {
    pressed = false;
    if (behind) show(screen);
  }

  function draw() {
    const moved = screen.revision !== revision;
    // In a shadow root, as in marimo, the document knows only the root's host.
    const active = picture.getRootNode().activeElement;
    const focused = picture.contains(active) && active.matches("button, input, select") && identity(active);
    // Enter on Roll, pressed again, must not choose the Rethrow that takes its place.
    const fleeting = moved && active?.classList.contains("dx-primary");
    revision = screen.revision;

    patch(picture, element("template", { innerHTML: screen.html }).content);
    for (const styled of picture.querySelectorAll("[data-style]")) styled.style = styled.dataset.style;
    drafts.fill();
    if (moved) {
      picture.classList.remove("dx-moved");
      picture.getAnimations({ subtree: true }); // it settles the styles, so the dice tumble again
      picture.classList.add("dx-moved");
    }
    if (focused) {
      const controls = [...picture.querySelectorAll("button:enabled, input, select")];
      const same = fleeting ? null : controls.find((control) => identity(control) === focused);
      // One who was typing may type on, and a space would press a button.
      const next = active.matches("button") ? picture.querySelector(".dx-primary") : null;
      (same ?? next ?? picture).focus({ preventScroll: true });
    }
    replay.update(screen.replay, moved);
    picture.dispatchEvent(new Event("drawn"));

    clearTimeout(timer);
    if (screen.wait !== null) timer = setTimeout(() => send("step"), screen.wait);
  }

  // By its second half, a double click on Roll would be over Keep, and one on Rethrow would spend two.
  function isDoubled(control, { detail, timeStamp, clientX: x, clientY: y }) {
    const last = lastClick;
    const click = { on: control && identity(control), does: control?.dataset.do, timeStamp, x, y };
    if (last?.on && control && detail && !(REPEATED.includes(click.does) && last.does === click.does)) {
      // A touch screen may count each tap as a first click. Dice that touch are picked in a row.
      const near = last.does === "pick" ? last.on === click.on : Math.hypot(x - last.x, y - last.y) < THUMB_PIXELS;
      const soon = near && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
      if (touched ? soon : detail === 2 || (detail > 2 && soon)) return true;
    }
    lastClick = click;
    return false;
  }

  picture.onpointerdown = ({ target, pointerType }) => {
    pressed = target.closest("button, a") !== null;
    touched = pointerType === "touch";
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => setTimeout(release), { once: true, capture: true });
  };
  picture.onclick = (event) => {
    const control = event.target.closest("button[data-do], a");
    if (isDoubled(control, event)) event.preventDefault();
    else if (control?.dataset.do) send(control.dataset.do, control.dataset.value);
  };
  picture.oninput = ({ target }) => {
    clearTimeout(peeking);
    if (target.closest("[data-live]")) peeking = setTimeout(() => send("peek"), PEEK_MS);
  };
  picture.onkeydown = ({ key, keyCode, target, isComposing }) => {
    if (key !== "Enter" || isComposing || keyCode === COMPOSING) return;
    if (target.dataset.enter) send("play", target.dataset.enter);
    if (target.dataset.submit) send(target.dataset.submit);
  };

  const root = element("div", { className: "dicebox" }, replay.bar, picture);
  return { root, picture, drafts, send, show, heard, stop };
}
