const link = document.body.dataset.link;
const [offline, problem, ask] = ["offline", "problem", "ask"].map((id) => document.getElementById(id));
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const token = (part) => part.querySelector("[name=asked]")?.value;
let source, silence, askedAt = 0;

// Only the parts that differ are swapped, so a number being typed is left alone.
function swap(html) {
  for (const fresh of parsed(html).body.children) {
    const part = document.getElementById(fresh.id);
    if (part === ask && token(fresh) && token(fresh) === token(ask)) continue;
    if (part === ask && token(fresh)) {
      askedAt = Date.now();
      problem.textContent = "";
      navigator.vibrate?.(80);
    }
    if (part.innerHTML !== fresh.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}

function heard() {
  offline.hidden = true;
  clearTimeout(silence);
  silence = setTimeout(lost, 25000);
}

function lost() {
  offline.hidden = false;
  source.close();
  clearTimeout(silence);
  silence = setTimeout(async () => {
    const page = await fetch(link, { method: "HEAD" }).catch(() => null);
    if ([404, 429].includes(page?.status)) location.replace(link);
    else follow();
  }, 1000);
}

function follow() {
  source?.close();
  source = new EventSource(link + "/events");
  source.addEventListener("scene", (event) => { heard(); swap(event.data); });
  source.addEventListener("pulse", heard);
  source.addEventListener("revoked", () => location.replace(link));
  source.onerror = lost;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The second half of a double tap must not roll the next question.
  if (event.submitter?.name === "roll" && Date.now() - askedAt < 400) return;
  const body = new URLSearchParams(new FormData(event.target));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  const reply = await fetch(link, { method: "POST", body, redirect: "manual" }).catch(() => null);
  const told = reply && parsed(await reply.text()).getElementById("problem");
  problem.textContent = reply?.type === "opaqueredirect" ? "" : told?.textContent || problem.dataset.unsent;
});
problem.addEventListener("click", () => { problem.textContent = ""; });
// A phone that wakes may hold a connection that died in its sleep.
document.addEventListener("visibilitychange", () => document.hidden || follow());
follow();
