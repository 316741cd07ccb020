import { Command } from 'commander';

export const recoverAdminCommand = new Command('recover-admin')
  .description(
    'make an account an enabled admin with a new password and key, whether or not Sluice is running',
  )
  .argument('<email>', 'the account, which is made if there is none')
  .option('--revoke-keys', 'also revoke the keys that the account had')
  .action(async (email: string, { revokeKeys }: { revokeKeys?: boolean }) => {
    const { withDatabase } = await import('../embedded/data-folder.ts');
    const { recoverAdmin } = await import('@sluice/gateway/recover-admin');
    const admin = await withDatabase(process.env, (env) =>
      recoverAdmin(env.DATABASE_URL, { email, revokeKeys }),
    );
    console.log(
      `${admin.email} is ${admin.created ? 'a new' : 'an enabled'} admin. These are shown only once:`,
    );
    console.log(`  Password  ${admin.password}\n  Key       ${admin.key}`);
  });
