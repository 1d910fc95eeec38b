// A field that takes a force file. The file is the player's own, since a page can't read the host's.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {ask} from "../lib/server.js";

/** @import {FieldView} from "../types.js" */
/** @import {Filling} from "./filling.js" */

const LARGEST = 20_000;  // bytes, so that it fits one message

/** @param {Filling} filling @param {FieldView} field */
export function filePicker(filling, field) {
  /** @param {any} event */
  async function onchange(event) {
    const [file] = event.target.files;
    if (!file) return;
    filling.enter(field, "");
    try {
      if (file.size > LARGEST) throw new Error(`${file.name} is over the limit of ${LARGEST / 1000} kB for a force file on a page.`);
      const data = btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
      const send = () => ask({ask: "offer_force", file_name: file.name, data});
      const {text, summary} = await send();
      set(filling, {upload: {send, summary}});
      filling.enter(field, text);
    } catch (error) {
      set(filling, {upload: {send: null, summary: /** @type {Error} */ (error).message}});
    }
    event.target.value = "";  // so that the same file can be picked again, once it is mended
  }

  const {upload} = filling;
  return [
    upload && h("p", {role: "status", class: !upload.send && "bad"}, upload.summary),
    h("label.picker", {key: "picker"}, "Choose a force file…", h("input.unseen", {type: "file", onchange})),
  ];
}
