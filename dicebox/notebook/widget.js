// The widget's side of a match, after play/taps.js.

const PATIENCE_MS = 5000;

// A saved notebook keeps the output under the widget. The kernel cannot reach that output once the
// browser has been reloaded, so it is this side that draws the game there, where JupyterLab lets it.
function initialize({ model }) {
  function keepStill() {
    const [name, data] = [model.get("_still"), model.get("_screen").still];
    for (const { outputs } of model.widget_manager?.context?.model?.cells ?? [])
      for (let at = 0; at < outputs?.length; at++) {
        const shown = `${outputs.get(at).data["text/html"]}`;
        if (shown.startsWith(`<div class="${name}"`) && shown !== data["text/html"])
          outputs.set(at, { output_type: "display_data", data, metadata: {} });
      }
  }
  model.on("change:_screen", keepStill);
  setTimeout(keepStill, 500); // the output comes after the widget
  return () => model.off("change:_screen", keepStill);
}

function render({ model, el }) {
  const warning = element("div", { className: "dx-refusal", role: "status", hidden: true });
  let silence, gone;

  function warn(which) {
    warning.hidden = !which;
    warning.textContent = which ? model.get("_screen").warnings[which] : "";
  }
  const table = tapTable((tap) => {
    if (gone) return false;
    silence ??= setTimeout(() => warn("silent"), PATIENCE_MS);
    model.send(tap);
    return true;
  });
  function quiet(warningNow) {
    silence = void clearTimeout(silence);
    warn(warningNow);
  }
  const listeners = {
    "change:_screen": () => table.show(model.get("_screen")),
    "msg:custom": ({ refused }) => (table.heard(refused), quiet()),
    // The widgets' manager raises this when the kernel restarts or is shut down.
    comm_live_update: () => {
      table.stop();
      gone = table.picture.inert = true;
      table.picture.ariaBusy = "true";
      quiet("gone");
    },
  };

  // JupyterLab would take plain keys typed here for its own shortcuts. Ctrl+S stays its own.
  const sortKey = ({ key, ctrlKey, metaKey }) =>
    el.toggleAttribute("data-lm-suppress-shortcuts", !((ctrlKey || metaKey) && /^s$/i.test(key)));
  addEventListener("keydown", sortKey, true);
  // The still picture is for a saved notebook, where this script does not run.
  const hideStill = element("style", {}, `.${model.get("_still")} { display: none; }`);
  table.root.prepend(warning);
  el.append(hideStill, table.root);
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  table.show(model.get("_screen"));
  return () => {
    table.stop();
    clearTimeout(silence);
    removeEventListener("keydown", sortKey, true);
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
  };
}

export default { initialize, render };
