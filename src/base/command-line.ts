import { isAbsolute, relative, sep } from "node:path";

/** A word as a shell must be given it, to pass it on unchanged. */
function quote(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  // cmd.exe knows only double quotes.
  return process.platform === "win32" ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A motionsim command for a user to paste. It begins as theirs did: npx puts the program on the path only for one run. */
export const commandLine = (...words: string[]): string =>
  [...(process.env.npm_command ? ["npx"] : []), "motionsim", ...words].map(quote).join(" ");

/** A file as an argument: from the working directory, and never to be taken for an option or a built-in name. */
export function pathArgument(path: string): string {
  const near = relative(".", path);
  return near.startsWith(`..${sep}`) || isAbsolute(near) ? path : `./${near.replaceAll(sep, "/")}`;
}
