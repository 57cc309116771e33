export { leadsOutside } from "./confinement.ts";
