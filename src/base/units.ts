/** `1.25 MB`, in powers of a thousand. */
export function formatBytes(bytes: number): string {
  const power = [1e3, 1e6, 1e9].filter((unit) => bytes >= unit * 0.9995).length;
  return `${+(bytes / 1000 ** power).toPrecision(3)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** `2.4 s`, or `3 min 05 s`. */
export function formatSeconds(seconds: number): string {
  if (seconds < 59.95) return `${+seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${String(whole % 60).padStart(2, "0")} s`;
}
