// The browser's side of state/keeping.py.
import { shelve, shelved, unshelve, withFiles } from "./shelf.js";

const SECRET = "fof secret";
const SHELF_KEY = "fof shelf";
const IS_OPEN = "fof open";
const FORGOT = "fof forgot";
const TAB = "fof tab "; // and its key: "open" or "closed"
const BEHIND = "fof behind "; // and its key: the title of work that could not be kept
const DRAFT = "friends-of-friends draft";
const VERSION_1 = "friends-of-friends";
const VERSION_1_CHOICES = "fof choices";
const LONGEST_DRAFT = 1_000_000;
const YEAR = 365 * 24 * 3600;

/** A browser may refuse all storage. The server's copy is then the only one. */
function quietly(act) {
  try {
    return act();
  } catch {}
}
const own = (key) => quietly(() => sessionStorage.getItem(key));
const shared = (key) => quietly(() => localStorage.getItem(key));
const say = (tone, text) => dispatchEvent(new CustomEvent("fof-say", { detail: { tone, text } }));
const announce = () => dispatchEvent(new Event("fof-kept"));

function start() {
  // A duplicated tab inherits the storage of one that is still open, and must not pass for it.
  const secret = own(IS_OPEN) ? null : own(SECRET);
  const tab = { secret, key: own(SHELF_KEY), queue: Promise.resolve() };
  const channel = new BroadcastChannel("friends-of-friends");
  const mark = (isOpen) =>
    quietly(() => {
      if (tab.forgetting) return;
      sessionStorage.setItem(IS_OPEN, isOpen ? "1" : "");
      if (shared(TAB + tab.key)) localStorage.setItem(TAB + tab.key, isOpen ? "open" : "closed");
    });
  tab.send = (event) => tab.trigger("event", { token: tab.data.token, ...event });
  tab.forget = () => {
    channel.postMessage("forget");
    forget(tab);
  };
  tab.open = async (other) => tab.send({ open: await withFiles(other) });
  tab.hasDraft = () => Boolean(shared(DRAFT) || shared(VERSION_1));
  channel.onmessage = () => forget(tab);
  quietly(() => sessionStorage.setItem(IS_OPEN, "1"));
  addEventListener("pagehide", () => mark(false));
  addEventListener("pageshow", ({ persisted }) => persisted && mark(true));
  // The server hears of typed text only when the box is left, so it is kept from here.
  document.addEventListener("input", ({ target }) => {
    if (!target.closest(".st-key-draft")) return;
    tab.draft = target.value.length < LONGEST_DRAFT ? target.value : "";
    quietly(() => {
      for (const store of [sessionStorage, localStorage]) store.setItem(DRAFT, tab.draft);
    });
    announce();
  });
  return tab;
}

async function forget(tab) {
  const names = quietly(() => Object.keys(localStorage)) ?? [];
  const keys = names.filter((name) => name.startsWith(TAB)).map((name) => name.slice(TAB.length));
  tab.forgetting = { keys: [...keys, tab.key] };
  await tab.queue;
  await unshelve().catch(() => {});
  quietly(() => {
    for (const store of [sessionStorage, localStorage])
      for (const name of Object.keys(store))
        if (/^(fof |friends-of-friends)/.test(name)) store.removeItem(name);
  });
  tab.forgetting.isCleared = true;
  tab.send({ forget: tab.forgetting.keys });
}

async function keptWork(tab) {
  const all = await shelved();
  const mine = all.find(({ key }) => key === tab.key);
  const version1 = own(VERSION_1) ?? shared(VERSION_1);
  const latest = version1 ? null : all.find(({ served }) => served === tab.data.served);
  const found = mine ?? latest;
  tab.isMigrating = !found && Boolean(version1);
  return {
    work: found ? await withFiles(found) : null,
    behind: shared(BEHIND + (tab.key ?? found?.key)),
    version1,
    choices: own(VERSION_1_CHOICES),
  };
}

async function save(tab, { key, manifest, digests, files, title, isOwn, served }) {
  if (tab.forgetting || tab.tried === `${key} ${manifest ?? title}`) return;
  try {
    if (!manifest) throw new RangeError();
    const { steps, present, choices, waiting, beside } = JSON.parse(manifest);
    const history = JSON.stringify([steps, present, choices.jobs, waiting, beside]);
    const entry = { key, manifest, history, digests, title, isOwn, served, time: Date.now() };
    const isSpare = (other) =>
      shared(TAB + other.key) !== "open" && (!other.isOwn || other.history === history);
    const need = await shelve(entry, files, isSpare);
    if (need.length) return tab.send({ need });
    tab.isBehind = false;
    quietly(() => {
      localStorage.removeItem(BEHIND + key);
      if (tab.isMigrating && isOwn)
        for (const store of [sessionStorage, localStorage]) store.removeItem(VERSION_1);
    });
  } catch (error) {
    const cause = error instanceof RangeError ? "is too large for" : "could not be stored in";
    if (isOwn && !tab.isBehind)
      say(
        "warning",
        `Your latest work ${cause} this browser, which still has what it kept before. ` +
          "Use Save my work on the Data page.",
      );
    tab.isBehind = isOwn;
    if (isOwn) quietly(() => localStorage.setItem(BEHIND + key, title));
  }
  tab.tried = `${key} ${manifest ?? title}`;
  announce();
}

function settle(tab, { secret, key, cookie, isOwn }) {
  quietly(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a class's server lacks
    document.cookie = `${cookie}=1; path=/; max-age=${YEAR}; samesite=strict`;
    sessionStorage.setItem(SECRET, secret);
    sessionStorage.setItem(SHELF_KEY, key);
    // After the server forgot this very tab, its old copy is a spare.
    if (tab.secret && tab.key !== key && shared(TAB + tab.key))
      localStorage.setItem(TAB + tab.key, "closed");
    if (isOwn) localStorage.setItem(TAB + key, "open");
    if (own(FORGOT))
      say("success", "Forgotten: this browser and the server hold nothing of yours.");
    sessionStorage.removeItem(FORGOT);
  });
  Object.assign(tab, { secret, key });
}

export default function ({ data, setTriggerValue, setStateValue }) {
  const isFirst = !globalThis.fofTab;
  globalThis.fofTab ??= start();
  const tab = Object.assign(globalThis.fofTab, { data, trigger: setTriggerValue });
  clearInterval(tab.heartbeat);
  tab.heartbeat = setInterval(() => tab.send({}), data.heartbeat * 1000);

  // Without the cookie the server does not ask, though the browser may hold work.
  const isUnasked = isFirst && !data.asksFor && Boolean(tab.secret || shared(VERSION_1));
  if (data.hasForgotten) {
    quietly(() => sessionStorage.setItem(FORGOT, "1"));
    location.reload(); // which also empties every box on the page
  } else if (tab.forgetting) {
    if (tab.forgetting.isCleared) tab.send({ forget: tab.forgetting.keys });
  } else if (data.asksFor === "secret" || isUnasked) {
    tab.send({ secret: tab.secret ?? "", draft: tab.draft ?? own(DRAFT) ?? shared(DRAFT) });
  } else if (data.asksFor === "work") {
    keptWork(tab).then(tab.send, () => tab.send({ work: null }));
  } else {
    settle(tab, data);
    if (tab.remembered !== data.secret) setStateValue("memory", data.secret);
    tab.remembered = data.secret;
    tab.queue = tab.queue.then(() => save(tab, data));
  }
}
