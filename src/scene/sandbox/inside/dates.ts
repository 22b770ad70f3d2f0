/** What `Date.now()` gives on frame 0: the start of the year 2000. */
export const EPOCH_MS = 946_684_800_000;

/** ISO dates without a time are in UTC already. */
const ISO_DATE = /^(\d{4}|[+-]\d{6})(-(0[1-9]|1[0-2])(-\d\d)?)?$/;
const ISO_TIME = /\dT\d\d:[\d:.]+$/i;
/** The zones that V8 reads: one of its names after a number, or an offset after a time. */
const ZONE = /\d.*(?<![a-z])(ut|utc|z|gmt|[ecmp][sd]t)(?![a-z])|\d:[\d:.]+(\s*[ap]m)?(\s[^+-]*\s|\s*)[+-]\d/is;

/** Names UTC in the text of a date that has no zone, which V8 would read in the machine's. */
function withZone(text: string): string {
  const bare = text.replace(/\([^)]*\)?/g, " ");
  if (ISO_DATE.test(text) || ZONE.test(bare)) return text;
  return ISO_TIME.test(text) ? `${text}Z` : `${bare} UTC`;
}

/** Puts this realm's `Date` on the simulated clock, in UTC. `now` gives milliseconds since 1970. */
export function fixDates(now: () => number): void {
  const NativeDate = Date;
  const { prototype, parse: nativeParse, UTC } = NativeDate;
  const parse = (text: unknown) => nativeParse(withZone(`${text}`));

  for (const [name, method] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (/^[gs]etUTC/.test(name)) Object.defineProperty(prototype, name.replace("UTC", ""), method);
  }
  /** Rearranges the words of "Sat, 01 Jan 2000 00:00:00 GMT". */
  const asText = (pattern: string) =>
    function (this: Date) {
      return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, pattern);
    };
  const [day, time] = ["$1 $3 $2 $4", "$5 GMT+0000 (Coordinated Universal Time)"];
  const SimulatedDate: DateConstructor = new Proxy(NativeDate, {
    apply: () => new SimulatedDate().toString(),
    construct(target, parts: [number, number] | unknown[], subclass) {
      const [first] = parts;
      const isText = typeof first === "string" || first instanceof String || Array.isArray(first);
      const single = () => (isText ? parse(first) : first);
      const value = parts.length === 0 ? now() : parts.length === 1 ? single() : UTC(...(parts as [number, number]));
      return Reflect.construct(target, [value], subclass === SimulatedDate ? target : subclass);
    },
  });
  Object.assign(prototype, {
    constructor: SimulatedDate,
    toString: asText(`${day} ${time}`),
    toDateString: asText(day),
    toTimeString: asText(time),
    getTimezoneOffset(this: Date) {
      return Number.isNaN(this.getTime()) ? NaN : 0;
    },
    getYear(this: Date) {
      return this.getUTCFullYear() - 1900;
    },
    setYear(this: Date, year: number) {
      return this.setUTCFullYear(year >= 0 && year < 100 ? 1900 + year : year);
    },
  });
  Object.assign(NativeDate, { now, parse });
  globalThis.Date = SimulatedDate;
  // Only newer versions of Node have it, and it reads the machine's clock and zone.
  Reflect.deleteProperty(globalThis, "Temporal");
}
