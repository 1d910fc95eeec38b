// Keeps the page live, and sends what its buttons say.
const byId = id => document.getElementById(id), here = location.pathname;
const SILENCE = 25000, RETRY = 1500;  // milliseconds
let shown, source, timer, isRevoked = false;

function tell(text) {
  byId("problem").textContent = text;
  byId("problem").hidden = !text;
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

function show(update) {
  const parts = Object.assign(document.createElement("template"), {innerHTML: update.html}).content;
  const lastMessage = byId("messages").dataset.last, hasMoved = update.step !== shown?.step;
  for (const part of [...parts.children]) {
    // A message must not close the unit that is open, nor wipe a range that is half typed.
    if (part.id === "messages" || byId(part.id).dataset.from !== part.innerHTML || hasMoved) {
      part.dataset.from = part.innerHTML;
      byId(part.id).replaceWith(part);
    }
  }
  const {last, own} = byId("messages").dataset;
  if (lastMessage && last !== lastMessage && !own) byId("unread").hidden = false;
  shown = update;
  document.body.dataset.step = update.step;
  drawTheMap();
  if (hasMoved) showOdds(byId("actions"));
}

async function send(line, step) {
  try {
    const response = await post("do", {line, step});
    tell(response.headers.get("Content-Type").includes("json") ? (await response.json()).problem : await response.text());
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
function seen() {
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
    source.addEventListener("message", event => { alive(); show(JSON.parse(event.data)); seen(); });
    source.addEventListener("beat", () => { alive(); seen(); });
    source.addEventListener("revoked", revoked);
    source.addEventListener("error", () => { if (!isRevoked) { tell("Not connected. Trying again…"); connect(RETRY); } });
    alive();
  }, after);
}

document.addEventListener("click", event => {
  const button = event.target.closest("button[data-line]");
  if (!button || (button.dataset.ask && !confirm(button.dataset.ask))) return;
  if (lineOf(button)) send(lineOf(button), shown.step);
  else button.parentNode.querySelector("input:placeholder-shown").focus();
});
document.addEventListener("toggle", event => showOdds(event.target), true);
document.addEventListener("input", event => showOdds(event.target.parentNode));
byId("unread").addEventListener("click", () => { byId("unread").hidden = true; });
byId("say").addEventListener("submit", async event => {
  event.preventDefault();
  const input = event.target.elements.text;
  if (input.value.trim() && await send(`say ${input.value}`, null)) input.value = "";
});
document.addEventListener("visibilitychange", () => connect());
addEventListener("resize", drawTheMap);
show(JSON.parse(byId("data").textContent));
connect();
