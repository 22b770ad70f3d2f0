/** Text made safe inside an HTML or XML element or quoted attribute. XML has no way to write most control characters. */
export const escapeMarkup = (text: string): string =>
  text
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
