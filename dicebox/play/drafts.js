// What is typed belongs to the browser until it is sent or cancelled, whatever is drawn meanwhile.
// A field is known by its name and by the `data-draft` around it, and `data-sent-by` says which tap takes it.

function draftBook(picture, saved = [], save = () => {}) {
  const drafts = new Map(saved);
  const fields = () => [...picture.querySelectorAll("[data-draft] [name]:not([type=hidden]), [data-draft][name]")];
  const scopeOf = (field) => field.closest("[data-draft]").dataset.draft;
  const keyOf = (field) => `${field.name} ${scopeOf(field)}`;
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");

  function asDrawn(field) {
    if (field.options) return [...field.options].find((option) => option.defaultSelected)?.value ?? field.options[0]?.value;
    return field.type === "checkbox" ? field.defaultChecked : field.defaultValue;
  }

  function fill() {
    for (const field of fields()) {
      let value = drafts.get(keyOf(field))?.value ?? asDrawn(field);
      if (field.options && ![...field.options].some((option) => option.value === value)) value = asDrawn(field);
      if (field[property(field)] !== value) field[property(field)] = value; // or the caret would jump
    }
  }

  function changed() {
    save([...drafts]);
    fill();
  }

  // The menus beside a field are held too: whom it is for must not change with the turn.
  picture.addEventListener("input", ({ target }) => {
    if (!fields().includes(target)) return;
    const scope = scopeOf(target);
    const by = target.closest("[data-sent-by]")?.dataset.sentBy ?? target.dataset.submit;
    for (const field of fields())
      if (field === target || (field.options && scopeOf(field) === scope))
        drafts.set(keyOf(field), { scope, by, value: field[property(field)] });
    save([...drafts]);
  });

  function takenBy(action) {
    const shown = fields().map(scopeOf);
    return [...drafts].filter(([, { scope, by }]) => by === action && shown.includes(scope));
  }

  // What was typed while the tap was on its way is the next draft.
  function spend(taken) {
    for (const [key, { value: sent }] of taken) {
      const { value, ...rest } = drafts.get(key) ?? {};
      if (value === sent) drafts.delete(key);
      else if (value?.startsWith?.(sent)) drafts.set(key, { ...rest, value: value.slice(sent.length) });
    }
    if (taken.length) changed();
  }

  return { fill, takenBy, spend, cancelForm: () => spend(takenBy("send")) };
}
