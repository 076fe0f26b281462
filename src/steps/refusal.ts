export { isRefusal } from '../calls/refusal.ts';
