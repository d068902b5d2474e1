/** A query string, less the fields that are empty. */
export function queryOf(fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return new URLSearchParams(given).toString().replace(/%2F|%2C/g, decodeURIComponent);
}
