const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Written from the documented rules alone. */
export function applyDelta(before, delta) {
  if ('full' in delta) return delta.full;
  const removed = new Set(delta.removed);

  function merge(old, changed, pointer) {
    if (changed !== undefined && !isObject(changed)) return changed;
    if (typeof old !== 'object' || old === null) return changed && pointer !== '' ? changed : old;
    if (changed === undefined || Object.keys(changed).length === 0) {
      if (![...removed].some((path) => String(path).startsWith(`${pointer}/`))) return old;
    }

    const members = new Map(
      Array.isArray(old) ? old.map((item) => [String(item.id), item]) : Object.entries(old),
    );
    const changes = new Map(Object.entries(changed ?? {}));
    for (const key of [...members.keys()]) {
      const path = `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
      if (removed.has(path)) members.delete(key);
      else members.set(key, merge(members.get(key), changes.get(key), path));
    }
    for (const [key, value] of changes) if (!members.has(key)) members.set(key, value);
    return Array.isArray(old) ? [...members.values()] : Object.fromEntries(members);
  }
  return merge(before, delta.changed, '');
}
