export { startEmbedded, type Embedded } from './embedded/start-embedded.ts';
