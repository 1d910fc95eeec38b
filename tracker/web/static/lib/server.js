// The connection to the server: the state that it keeps up to date, and asking it questions.

import {redraw, set} from "./page.js";
import {changed} from "./patches.js";

/** @import {Answers, Ask, State} from "../types.js" */

const SILENCE = 25_000, RETRY = 1_500;  // milliseconds

export const server = {
  /** @type {State | null} */
  state: null,
  isConnected: false,
  problem: "",  // why not
  isGone: false,  // for good, as when the link has been revoked
};

/** @type {WebSocket | undefined} */
let socket;
let timer = 0, lastId = 0;
/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
/** @type {Map<string, {key: string, isOut: boolean, answer: any, answered: string}>} */
const slots = new Map();

/** Connects, and keeps connecting until the link is gone. */
export function connect() {
  hangUp();
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = () => socket?.send(JSON.stringify({link: location.hash.slice(1)}));
  socket.onmessage = event => receive(JSON.parse(event.data));
  socket.onclose = () => lose("Not connected. Trying again…");
  expectWord();
}

/**
 * Asks the server a question. It rejects with the reason if there is no answer.
 * @template {Ask} A
 * @param {A} body
 * @returns {Promise<Answers[A["ask"]]>}
 */
export function ask(body) {
  return new Promise((resolve, reject) => {
    if (!server.isConnected) throw new Error("Not connected.");
    waiting.set(++lastId, {resolve, reject});
    socket?.send(JSON.stringify({id: lastId, body}));
  });
}

/**
 * The answer to a question, for use while drawing. It asks if need be, and again whenever the save changes.
 *
 * Until the answer comes, the slot's last one is given, so that nothing flickers; `isFresh` tells them apart.
 * @template {Ask} A
 * @param {string} slot Names the part of the page that wants it. A slot has one question out at a time.
 * @param {A} body
 * @returns {{answer: Answers[A["ask"]] | undefined, isFresh: boolean}}
 */
export function asked(slot, body) {
  const key = JSON.stringify([body, server.state?.view.seen]);
  const kept = slots.get(slot) ?? {key: "", isOut: false, answer: undefined, answered: ""};
  slots.set(slot, kept);
  if (kept.key !== key && !kept.isOut && server.isConnected) {
    Object.assign(kept, {key, isOut: true});
    ask(body).catch(() => undefined).then(answer => {
      set(kept, server.isConnected ? {answer, answered: key, isOut: false} : {key: "", isOut: false});
    });
  }
  return {answer: kept.answer, isFresh: kept.answered === key};
}

/** @param {any} push */
function receive(push) {
  expectWord();
  if (push.type === "whole") {
    set(server, {state: push.state, isConnected: true, problem: ""});
  } else if (push.type === "patch") {
    set(server, {state: push.changes.reduce((/** @type {any} */ state, /** @type {any[]} */ change) => changed(state, change), server.state)});
  } else if (push.type === "reply") {
    const asker = waiting.get(push.id);
    waiting.delete(push.id);
    if (push.problem) asker?.reject(new Error(push.problem));
    else asker?.resolve(push.answer);
  } else if (push.type === "closed") {
    server.isGone = push.is_for_good;
    lose(push.reason);
  }
  // A member who can see the battle is sent no notice of her move.
  if (push.type !== "reply" && server.isConnected && !document.hidden) socket?.send('{"id":0}');
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(connect, SILENCE);
}

/** @param {string} problem */
function lose(problem) {
  hangUp();
  set(server, {problem, state: server.isGone ? null : server.state});
  if (!server.isGone) timer = setTimeout(connect, RETRY);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  server.isConnected = false;
  for (const {reject} of waiting.values()) reject(new Error("The connection was lost. Check the log before you try again."));
  waiting.clear();
  redraw();
}
