// A match in a browser. Python draws each screen and decides each move; this forwards taps.

const DOUBLE_CLICK_MS = 250;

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

// `post` takes each tap to Python. Give each screen to `show`, and call `heard` on each answer.
function tapTable(post) {
  const picture = element("div", { tabIndex: -1, className: "dx-picture" });
  const inputs = () => [...picture.querySelectorAll("input")];
  const fields = () => Object.fromEntries(inputs().map((input) => [input.name, input.value]));
  const identity = (control) => control.name || `${control.dataset.do} ${control.dataset.value}`;
  let screen, revision, timer, lastClick, pressed, behind;

  function send(action, value = "") {
    picture.ariaBusy = "true";
    post({ do: action, value, revision, fields: fields() });
  }
  const heard = () => (picture.ariaBusy = "false");
  const replay = replayBar(send);

  // A button that is redrawn between its press and its release would get no click.
  function show(latest) {
    screen = latest;
    behind = pressed;
    if (!pressed) draw();
  }
  function release() {
    pressed = false;
    if (behind) show(screen);
  }

  function draw() {
    const moved = screen.revision !== revision;
    const typed = moved ? {} : fields();
    // In a shadow root, as in marimo, the document knows only the root's host.
    const active = picture.getRootNode().activeElement;
    const focused = picture.contains(active) && identity(active);
    // Enter on Roll, pressed again, must not choose the Rethrow that takes its place.
    const fleeting = moved && active?.classList.contains("dx-primary");
    const unfolded = picture.querySelector("details[open]") !== null;
    revision = screen.revision;

    picture.innerHTML = screen.html;
    picture.classList.toggle("dx-moved", moved);
    picture.querySelector("details")?.toggleAttribute("open", unfolded);
    for (const input of inputs()) input.value = typed[input.name] ?? input.value;
    if (focused) {
      const controls = [...picture.querySelectorAll("button:enabled, input")];
      const same = fleeting ? null : controls.find((control) => identity(control) === focused);
      (same ?? picture.querySelector(".dx-primary") ?? picture).focus({ preventScroll: true });
    }
    replay.update(screen.replay, moved);

    clearTimeout(timer);
    if (screen.wait !== null) timer = setTimeout(() => send("step"), screen.wait);
  }

  picture.onpointerdown = ({ target }) => {
    pressed = target.closest("button") !== null;
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => setTimeout(release), { once: true, capture: true });
  };
  picture.onclick = ({ target, detail, timeStamp }) => {
    const button = target.closest("button[data-do]");
    const [before, at] = lastClick ?? [];
    lastClick = [button && identity(button), timeStamp];
    // By its second half, a double click on Roll would be over Keep.
    const doubled = detail > 1 && (before !== lastClick[0] || timeStamp - at < DOUBLE_CLICK_MS);
    if (button && !doubled) send(button.dataset.do, button.dataset.value);
  };
  picture.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target.dataset.enter) send("play", target.dataset.enter);
  };

  const root = element("div", { className: "dicebox" }, replay.bar, picture);
  return { root, picture, show, heard, stop: () => clearTimeout(timer) };
}
