/** Named by engine, because that is what the times depend on. */
export function getBrowserName(): string {
  const [, name, version] = /(Firefox|Chrome|Version)\/(\d+)/.exec(navigator.userAgent) ?? [];
  const names: Record<string, string> = { Firefox: 'Firefox', Chrome: 'Chromium', Version: 'Safari' };
  return name ? `${names[name]} ${version}` : navigator.userAgent;
}
