// JSDoc can't say this, as it refers to itself.
export type Children = import("./dom.js").Child | number | false | null | undefined | Children[];
