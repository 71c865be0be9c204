// Verdicts are worded in stats/, so the formatting of numbers lives there.
export {
  formatEstimate,
  formatInterval,
  formatNumber,
  formatShare,
  formatWithInterval,
  pointsAfter,
} from '../stats/figures.js';
export { inFigures as formatCount } from '../format/limits.js';
