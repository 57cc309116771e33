export { addRectified, multiplyEach, rectifiedGradient } from "./activation";
export { addColumnSums, fillRows, multiplyAdd } from "./matrix";
export { remember, rememberGradient } from "./memory";
