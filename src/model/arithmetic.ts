export { calculate } from '../language/arithmetic.js';
