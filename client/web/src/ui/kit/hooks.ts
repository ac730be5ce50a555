// Small hooks that several components share.

import { useEffect, useState } from "preact/hooks";

/** False for `ms` after the component appears, and then true. */
export function useElapsed(ms: number): boolean {
  const [hasElapsed, setElapsed] = useState(ms <= 0);
  useEffect(() => {
    const timer = setTimeout(() => setElapsed(true), ms);
    return () => clearTimeout(timer);
    // Only the first value counts.
  }, []);
  return hasElapsed;
}
