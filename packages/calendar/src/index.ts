export * from './calendar.ts';
export { addDays, addYears, daysBetween } from './dates.ts';
export * from './periods.ts';
