/** Objects under these names are keyed by data, such as a path, and not by field. */
const MAPS = ['reasons'];

/** Every field of some JSON rows with its type, such as `findings[].message: string`. A null tells nothing of either. */
export function fieldsOf(rows) {
  return [...new Set(rows.flatMap((row) => fieldsUnder('', row)))].sort();
}

function fieldsUnder(path, value) {
  if (value === null) return [];
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((each) => fieldsUnder(`${path}[]`, each))];
  if (typeof value !== 'object' || MAPS.includes(path)) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, each]) => fieldsUnder(path ? `${path}.${name}` : name, each));
}
