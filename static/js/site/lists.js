/**
 * @template T
 * @param {T[]} list
 * @param {number} [back] 2 is the one before the last.
 * @returns {T | undefined}
 */
export function lastOf(list, back = 1) {
  return list[list.length - back];
}
