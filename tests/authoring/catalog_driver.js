// Uses the catalogue of the awkward project as a reader would, and leaves what it saw in the page.
(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
  const named = (selector, text) => all(selector).find((each) => each.textContent === text);
  const seen = { injected: 0 };

  function enter(id, value, event) {
    document.getElementById(id).value = value;
    document.getElementById(id).dispatchEvent(new Event(event));
  }

  // The browser's own event would come after the page is dumped.
  function follow(text) {
    named("a", text).click();
    dispatchEvent(new Event("hashchange"));
    seen.injected += all("img, b").length;
  }

  seen.all = texts("#list a");
  enter("search", "CÖIN", "input");
  seen.searched = texts("#list a");
  enter("search", "", "input");

  follow("coin");
  seen.referrers = texts("dd a");
  follow("chest");
  const history = named("summary > :first-child", "max").closest("details");
  seen.history = all(".line", history).map((line) => texts(".value, .origin", line));
  follow("<img&src=x>");
  seen.doc = texts("main .doc")[0];

  follow("Numbers");
  for (const order of ["ascending", "descending"]) {
    named(".heads button", "huge").click();
    seen[order] = texts(".row a");
  }

  enter("filter", "Numbers", "change");
  seen.filtered = texts("#list a");
  named("button", "Tree").click();
  seen.tree = texts("#list a");
  all("#list button")[0].click();
  seen.folded = texts("#list a");

  document.body.append(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
})();
