const LOCALE = "en-US";

type Method = (this: unknown, ...values: unknown[]) => unknown;

/** Ours comes last, so that it also stands in for a locale that is not supported. */
const withLocale = (locales: unknown) =>
  locales === undefined ? LOCALE : [...Intl.getCanonicalLocales(locales as string), LOCALE];

const withZone = (options: unknown) =>
  (options as Intl.DateTimeFormatOptions | undefined)?.timeZone === undefined
    ? { ...(options as object), timeZone: "UTC" }
    : options;

/** Makes a method pass its arguments through `change`. */
function adjust(owner: object, name: string, change: (...values: unknown[]) => unknown[]): void {
  const native: Method = Reflect.get(owner, name);
  Reflect.set(owner, name, function (this: unknown, ...values: unknown[]) {
    return native.apply(this, change(...values));
  });
}

/** Makes American English and UTC this realm's defaults, in place of the machine's. */
export function fixLocale(): void {
  const forText = (locales: unknown, options: unknown) => [withLocale(locales), options];
  const forDates = (locales: unknown, options: unknown) => [withLocale(locales), withZone(options)];
  for (const { prototype } of [Number, BigInt]) adjust(prototype, "toLocaleString", forText);
  for (const name of ["toLocaleLowerCase", "toLocaleUpperCase"]) adjust(String.prototype, name, forText);
  adjust(String.prototype, "localeCompare", (other, locales, options) => [other, ...forText(locales, options)]);
  for (const part of ["", "Date", "Time"]) adjust(Date.prototype, `toLocale${part}String`, forDates);

  // A formatter that is given no date formats the present.
  const { prototype } = Intl.DateTimeFormat;
  const formatOf = Object.getOwnPropertyDescriptor(prototype, "format")?.get as (this: unknown) => Method;
  adjust(prototype, "formatToParts", (date = Date.now()) => [date]);
  Object.defineProperty(prototype, "format", {
    get() {
      const format = formatOf.call(this);
      return (date: unknown = Date.now()) => format(date);
    },
  });

  for (const name of Object.getOwnPropertyNames(Intl)) {
    const native = Reflect.get(Intl, name);
    if (!native.supportedLocalesOf) continue;
    const change = name === "DateTimeFormat" ? forDates : forText;
    const fixed = new Proxy(native, {
      apply: (target, self, [locales, options]) => Reflect.apply(target, self, change(locales, options)),
      construct: (target, [locales, options], subclass) =>
        Reflect.construct(target, change(locales, options), subclass),
    });
    native.prototype.constructor = fixed;
    Reflect.set(Intl, name, fixed);
  }
}
