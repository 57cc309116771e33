import type { Analysis } from "../analysis.ts";

/** Works a value out once for each analysis. It is kept apart, so that an analysis stays plain data. */
export function perAnalysis<Value>(compute: (analysis: Analysis) => Value): (analysis: Analysis) => Value {
  const values = new WeakMap<Analysis, Value>();
  return (analysis) => {
    const value = values.get(analysis) ?? compute(analysis);
    values.set(analysis, value);
    return value;
  };
}
