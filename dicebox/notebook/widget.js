// The widget's side of a match, after play/taps.js.

const PATIENCE_MS = 5000;

function render({ model, el }) {
  const warning = element("div", { className: "dx-refusal", role: "status", hidden: true });
  let silence, gone;

  function warn(which) {
    warning.hidden = !which;
    warning.textContent = which ? model.get("_screen").warnings[which] : "";
  }
  const table = tapTable((tap) => {
    if (gone) return;
    silence ??= setTimeout(() => warn("silent"), PATIENCE_MS);
    model.send(tap);
  });
  function quiet(warningNow) {
    silence = void clearTimeout(silence);
    warn(warningNow);
  }
  const listeners = {
    "change:_screen": () => table.show(model.get("_screen")),
    "msg:custom": () => (table.heard(), quiet()),
    // The widgets' manager raises this when the kernel restarts or is shut down.
    comm_live_update: () => {
      gone = table.picture.inert = true;
      table.picture.ariaBusy = "true";
      table.stop();
      quiet("gone");
    },
  };

  // JupyterLab would take keys typed here for its own shortcuts.
  el.dataset.lmSuppressShortcuts = "true";
  // The still picture is for a saved notebook, where this script does not run.
  const hideStill = element("style", {}, `.${model.get("_still")} { display: none; }`);
  table.root.prepend(warning);
  el.append(hideStill, table.root);
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  table.show(model.get("_screen"));
  return () => {
    table.stop();
    clearTimeout(silence);
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
  };
}

export default { render };
