// Keeps the page live, and sends what its buttons say.
const byId = id => document.getElementById(id), here = location.pathname;
const SILENCE = 25000, RETRY = 1500, STILL = 500;  // milliseconds
let shown, source, timer, isRevoked = false;
let holdTimer, heldBack = null;  // while the page is held still, the changes that are waiting

/** Keeps the page as it is for a moment, so that the second half of a double tap repeats the same submission. */
function holdStill() {
  heldBack ??= [];
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => {
    const changes = heldBack;
    heldBack = null;
    for (const change of changes) change();
  }, STILL);
}

/** @param {() => void} change Anything that could move or replace a button. */
function whenFree(change) {
  if (heldBack) heldBack.push(change);
  else change();
}

/**
 * @param {string} text Why something failed, or "" to say nothing.
 * @param {object} [wayOut] A submission to offer instead: its `line` and its `seen`.
 */
function tell(text, wayOut) {
  whenFree(() => {
    byId("reason").textContent = text;
    byId("problem").hidden = !text;
    byId("way-out").hidden = !wayOut;
    Object.assign(byId("way-out").dataset, wayOut);
  });
}

function post(what, body) {
  return fetch(`${here}/${what}`, {method: "POST", headers: {"X-Warledger": "1"}, body: JSON.stringify(body)});
}

// The button's command, with the measurements typed beside it; nothing, while one is blank.
function lineOf(button) {
  const inputs = [...button.parentNode.querySelectorAll(":scope > input[type=number]")];
  return inputs.every(input => input.value) ? [button.dataset.line, ...inputs.map(input => `${input.name}=${input.value}`)].join(" ") : "";
}

async function showOdds(within) {
  const buttons = [...within.querySelectorAll("[data-rolls]")].filter(each => lineOf(each) && !each.closest("details:not([open])"));
  if (!buttons.length) return;
  const response = await post("odds", buttons.map(lineOf)).catch(() => null);
  if (response?.ok) (await response.json()).forEach((text, at) => { buttons[at].querySelector("small").textContent = text; });
}

function drawTheMap() {
  byId("map").toggleAttribute("hidden", !shown.map);
  if (shown.map) drawMap(byId("map"), shown.map.box, shown.map.ground, shown.map.units);
}

/** A finger that was already on its way to one proposal must not land on the next. */
function disableBriefly(part) {
  for (const button of part.querySelectorAll("button")) {
    button.disabled = true;
    setTimeout(() => { button.disabled = false; }, STILL);
  }
}

function show(update) {
  const parts = Object.assign(document.createElement("template"), {innerHTML: update.html}).content;
  const lastMessage = byId("messages").dataset.last, hasMoved = update.step !== shown?.step;
  for (const part of [...parts.children]) {
    // A message must not close the unit that is open, nor wipe a range that is half typed.
    if (part.id === "messages" || byId(part.id).dataset.from !== part.innerHTML || hasMoved) {
      part.dataset.from = part.innerHTML;
      byId(part.id).replaceWith(part);
      if (shown && "proposal" in part.dataset) disableBriefly(part);
    }
  }
  const {last, own, partners} = byId("messages").dataset, audience = byId("say").elements.verb;
  audience.hidden = partners === undefined && audience.value === "say";
  if (lastMessage && last !== lastMessage && !own) byId("unread").hidden = false;
  shown = update;
  document.body.dataset.step = update.step;
  drawTheMap();
  if (hasMoved) showOdds(byId("actions"));
}

/**
 * Submits a command, and says whether it was taken.
 * @param {string} line
 * @param {number} seen The record that the tapped button was drawn from.
 */
async function send(line, seen) {
  holdStill();
  try {
    const response = await post("do", {line, seen}), answer = await response.text();
    if (response.status === 409) {
      const refusal = JSON.parse(answer);
      tell(refusal.reason, refusal.way_out ? {line: refusal.way_out, seen} : undefined);
    } else {
      tell(response.ok ? "" : answer);
    }
    return response.ok;
  } catch {
    tell("The server can't be reached. Check the log before you try again.");
  }
}

function revoked() {
  isRevoked = true;
  source.close();
  document.body.textContent = "This link has been revoked. Ask the host for another.";
}

// A member who can see the battle is sent no notice of her move.
function sayOnScreen() {
  if (here.includes("/m/")) post("seen", shown.step).catch(() => null);
}

// A hidden page stays disconnected until it is shown again.
function connect(after = 0) {
  source?.close();
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (isRevoked || document.hidden) return;
    const alive = () => { clearTimeout(timer); timer = setTimeout(connect, SILENCE); };
    source = new EventSource(`${here}/events`);
    source.addEventListener("open", () => tell(""));
    source.addEventListener("message", event => { alive(); whenFree(() => show(JSON.parse(event.data))); sayOnScreen(); });
    source.addEventListener("beat", () => { alive(); sayOnScreen(); });
    source.addEventListener("revoked", revoked);
    source.addEventListener("error", () => { if (!isRevoked) { tell("Not connected. Trying again…"); connect(RETRY); } });
    alive();
  }, after);
}

document.addEventListener("pointerdown", event => { if (event.target.closest("button, a")) holdStill(); });
document.addEventListener("click", async event => {
  const button = event.target.closest("button[data-line]");
  if (!button || (button.dataset.ask && !confirm(button.dataset.ask))) return;
  if (!lineOf(button)) return button.parentNode.querySelector("input:placeholder-shown").focus();
  button.classList.add("tapped");
  await send(lineOf(button), Number(button.dataset.seen ?? shown.seen));
  whenFree(() => button.classList.remove("tapped"));
});
document.addEventListener("toggle", event => showOdds(event.target), true);
document.addEventListener("input", event => showOdds(event.target.parentNode));
byId("unread").addEventListener("click", () => whenFree(() => { byId("unread").hidden = true; }));
byId("say").addEventListener("submit", async event => {
  event.preventDefault();
  const {text: input, verb} = event.target.elements, text = input.value;
  if (text.trim() && await send(`${verb.value} ${text}`, shown.seen) && input.value === text) input.value = "";
});
document.addEventListener("visibilitychange", () => connect());
addEventListener("resize", drawTheMap);
show(JSON.parse(byId("data").textContent));
connect();
