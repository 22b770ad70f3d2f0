import globals from "globals";

export const { browser } = globals;
