/** A zone where it is about noon, so that no daily count turns during a test on the real clock. */
export function noonZone(): string {
  const hoursAhead = 12 - new Date().getUTCHours();
  return `Etc/GMT${hoursAhead > 0 ? '-' : '+'}${Math.abs(hoursAhead)}`;
}
