/** A query string, less the fields that are empty or false. */
export function queryOf(fields: Record<string, string | number | boolean | null | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value === 0 || value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.toString().replace(/%2F|%2C/g, decodeURIComponent);
}
