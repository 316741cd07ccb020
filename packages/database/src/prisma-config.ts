// `prisma generate` never runs the schema engine, but downloads one unless a path is given.
process.env['PRISMA_SCHEMA_ENGINE_BINARY'] ??= process.execPath;
process.env['CHECKPOINT_DISABLE'] ??= '1';

export default { schema: 'prisma' };
