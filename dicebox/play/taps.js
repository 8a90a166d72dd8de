// A match in a browser. Python draws each screen and decides each move; this forwards taps.

const DOUBLE_CLICK_MS = 250;
const DOUBLE_TAP_MS = 350;
const THUMB_PIXELS = 30;
const REPEATED = ["key", "more", "fewer", "plan"]; // two quick taps on these are meant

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

const kindOf = (node) => [node.nodeName, node.id, node.name, node.classList?.[0]].join();

// Change only what differs, so that a field keeps its text and a phone its keyboard.
function patch(parent, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, place) => {
    const old = [...parent.childNodes].slice(place).find((each) => kindOf(each) === kindOf(node));
    if (!old) return parent.insertBefore(node, parent.childNodes[place] ?? null);
    while (parent.childNodes[place] !== old) parent.childNodes[place].remove();
    if (!node.attributes) return old.data === node.data || (old.data = node.data);
    const refilled = ["value", "data-round"].some((key) => old.getAttribute(key) !== node.getAttribute(key));
    for (const { name } of [...old.attributes])
      if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of node.attributes)
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    if (refilled && old.nodeName === "INPUT") old.value = old.defaultValue;
    if (!("keep" in old.dataset)) patch(old, node); // the script writes in those
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

// `post` takes each tap to Python. Give each screen to `show`, and call `heard` on each answer.
function tapTable(post) {
  const picture = element("div", { tabIndex: -1, className: "dx-picture" });
  const inputs = () => [...picture.querySelectorAll("input, select")];
  const filled = () => inputs().filter((input) => input.type !== "checkbox" || input.checked);
  const fields = () => Object.fromEntries(filled().map((input) => [input.name, input.value]));
  const identity = (control) => control.name || `${control.dataset.do} ${control.dataset.value}`;
  let screen, revision, timer, lastClick, pressed, touched, behind;

  function send(action, value = "") {
    picture.ariaBusy = "true";
    post({ do: action, value, revision, fields: fields() });
  }
  const heard = () => (picture.ariaBusy = "false");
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
    const focused = picture.contains(active) && active.matches("button, input") && identity(active);
    // Enter on Roll, pressed again, must not choose the Rethrow that takes its place.
    const fleeting = moved && active?.classList.contains("dx-primary");
    revision = screen.revision;

    patch(picture, element("template", { innerHTML: screen.html }).content);
    for (const styled of picture.querySelectorAll("[data-style]")) styled.style = styled.dataset.style;
    if (moved) {
      const isOwn = picture.ariaBusy === "true"; // another's move leaves a half-written note alone
      if (isOwn) for (const input of picture.querySelectorAll(".dx-card input")) input.value = input.defaultValue;
      picture.classList.remove("dx-moved");
      picture.getAnimations({ subtree: true }); // it settles the styles, so the dice tumble again
      picture.classList.add("dx-moved");
    }
    if (focused) {
      const controls = [...picture.querySelectorAll("button:enabled, input")];
      const same = fleeting ? null : controls.find((control) => identity(control) === focused);
      (same ?? picture.querySelector(".dx-primary") ?? picture).focus({ preventScroll: true });
    }
    replay.update(screen.replay, moved);
    picture.dispatchEvent(new Event("drawn"));

    clearTimeout(timer);
    if (screen.wait !== null) timer = setTimeout(() => send("step"), screen.wait);
  }

  // By its second half, a double click on Roll would be over Keep.
  function isDoubled(control, { detail, timeStamp, clientX: x, clientY: y }) {
    const last = lastClick;
    lastClick = { on: control && identity(control), does: control?.dataset.do, timeStamp, x, y };
    if (!last || !detail || !control) return false;
    if (REPEATED.includes(lastClick.does) && last.does === lastClick.does) return false;
    const soon = (most) => timeStamp - last.timeStamp < most;
    // A touch screen may count each tap as a first click. Dice that touch are picked in a row.
    const near = last.does === "pick" ? last.on === lastClick.on : Math.hypot(x - last.x, y - last.y) < THUMB_PIXELS;
    if (touched) return last.on && near && soon(DOUBLE_TAP_MS);
    return detail > 1 && (last.on !== lastClick.on || soon(DOUBLE_CLICK_MS));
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
  picture.onkeydown = ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    if (target.dataset.enter) send("play", target.dataset.enter);
    if (target.dataset.submit) send(target.dataset.submit);
  };

  const root = element("div", { className: "dicebox" }, replay.bar, picture);
  return { root, picture, send, show, heard, stop: () => clearTimeout(timer) };
}
