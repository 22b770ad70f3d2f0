export * from "./kit/index.js";
export * from "./library/index.js";
