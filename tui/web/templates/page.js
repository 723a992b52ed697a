const link = document.body.dataset.link;
const byId = (id) => document.getElementById(id);
const [offline, unknown, problem, doubt, ask] = ["offline", "unknown", "problem", "doubt", "ask"].map(byId);
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const token = (part) => part.querySelector("[name=asked]")?.value;

// In milliseconds. The server sends a pulse every three seconds.
const FIRST_WORD = 2500, SILENCE = 7000, PATIENCE = 4000, BETWEEN_ASKING = 1000, STALE = 9000, SETTLING = 1200;
// The server counts each try at a link that it does not know.
const WHILE_UNKNOWN = 60000;

// A browser gives one host only six connections, so just one of its tabs holds a stream.
const tabs = new BroadcastChannel("turnkeeper");
let source, next, staleness, version = "", round = 0, answeredAt = 0;

// Only the parts that differ are swapped, so a number being typed is left alone.
function swap(html) {
  for (const fresh of [...parsed(html).body.children]) {
    const part = document.getElementById(fresh.id);
    if (part === ask && token(fresh) && token(fresh) === token(ask)) {
      ask.querySelector("#receipt").replaceWith(fresh.querySelector("#receipt"));
      continue;
    }
    const isNewQuestion = part === ask && token(fresh), hadQuestion = token(ask);
    if (part.innerHTML !== fresh.innerHTML) part.replaceChildren(...fresh.childNodes);
    if (part === ask && hadQuestion) problem.textContent = doubt.textContent = "";
    if (isNewQuestion) welcomeQuestion();
  }
  fitScreen();
}

// The second half of a double tap must not roll the next question.
function welcomeQuestion() {
  problem.textContent = "";
  navigator.vibrate?.(80);
  const roll = ask.querySelector("[name=roll]"), left = answeredAt + SETTLING - Date.now();
  if (!roll || left <= 0) return;
  roll.disabled = true;
  setTimeout(() => { roll.disabled = false; }, left);
}

// A TV cannot scroll. Its cards shrink and tighten, then groups fold, and at last the NPCs lose their details.
// Each layout comes with the smallest type, in percent, at which it is still worth using.
const LAYOUTS = [["unfolded", 80], ["unfolded tight", 62], ["", 80], ["tight", 50], ["tight terse", 20]];
const LONG_PASSAGE = 240;  // letters. It then has the screen to itself

// Gives a part the largest type in a range at which it fits. False if it fits at none.
function shrinkToFit(part, largest, smallest) {
  for (let percent = largest; percent >= smallest; percent -= 2) {
    part.style.fontSize = `${percent}%`;
    if (part.scrollHeight <= part.clientHeight) return true;
  }
  return false;
}

function fitScreen() {
  const scene = byId("scene"), passage = byId("passage");
  const isTv = document.body.classList.contains("table") && matchMedia("(min-width: 60em)").matches;
  const isReading = isTv && passage.textContent.length > LONG_PASSAGE;
  scene.className = scene.style.fontSize = passage.style.fontSize = "";
  document.body.classList.toggle("reading", isReading);
  if (isReading) shrinkToFit(passage, 180, 50);
  else if (isTv) {
    for (const [layout, smallest] of LAYOUTS) {
      scene.className = layout;
      if (shrinkToFit(scene, 100, smallest)) return;
    }
  }
}

function markStale(isStale, why = offline) {
  offline.hidden = unknown.hidden = true;
  why.hidden = !isStale;
  document.body.classList.toggle("stale", isStale);
}

function heard() {
  markStale(false);
  clearTimeout(staleness);
  staleness = setTimeout(markStale, STALE, true);
}

function stop() {
  source?.close();
  source = null;
  clearTimeout(next);
  return ++round;
}

function stream() {
  stop();
  tabs.postMessage("streaming");
  const alive = () => {
    heard();
    clearTimeout(next);
    next = setTimeout(poll, SILENCE);
  };
  source = new EventSource(link + "/events");
  source.addEventListener("scene", (event) => { alive(); version = ""; swap(event.data); });
  source.addEventListener("pulse", alive);
  source.addEventListener("revoked", poll);
  source.onerror = poll;
  next = setTimeout(poll, FIRST_WORD);
}

async function request(path, options = {}) {
  const giveUp = new AbortController(), timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const reply = await fetch(link + path, { ...options, signal: giveUp.signal });
    return { type: reply.type, word: reply.headers.get("x-turnkeeper"), text: await reply.text() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

// For when no stream gets through. Nothing but the server's own word ends it.
async function poll() {
  const mine = stop(), wasStale = document.body.classList.contains("stale");
  const { word, text } = await request(`/scene?since=${version}`);
  if (mine !== round) return;
  if (word === "revoked") return location.replace(link);
  if (word === "unknown") {
    clearTimeout(staleness);
    markStale(true, unknown);
    next = setTimeout(poll, WHILE_UNKNOWN);
    return;
  }
  if (word) {
    heard();
    if (word !== version) swap(text);
    version = word;
  } else markStale(true);
  next = setTimeout(word && wasStale ? stream : poll, BETWEEN_ASKING);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  answeredAt = Date.now();
  const { type, text } = await request("", { method: "POST", body, redirect: "manual" });
  const reply = parsed(text || "");
  doubt.replaceChildren(...(reply.getElementById("doubt")?.childNodes ?? []));
  const wasHeard = type === "opaqueredirect" || doubt.children.length;
  problem.textContent = wasHeard ? "" : reply.getElementById("problem")?.textContent || problem.dataset.unsent;
  if (!source) poll();
});
ask.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "modifier") return;
  event.preventDefault();
  ask.querySelector("[name=roll]").click();
});
problem.addEventListener("click", () => { problem.textContent = ""; });
// A tap beside the question goes back to the number, which may have been a slip.
document.addEventListener("pointerdown", (event) => { if (!doubt.contains(event.target)) doubt.textContent = ""; });
tabs.onmessage = () => source && poll();
// A phone that wakes may hold a connection that died in its sleep, and an old scene.
document.addEventListener("visibilitychange", () => document.hidden || stream());
addEventListener("resize", fitScreen);
heard();
fitScreen();
stream();
