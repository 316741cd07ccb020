import { defineText } from '../i18n/define-text.ts';

export const conflictText = defineText(
  {
    title: 'Not saved: this was changed after you loaded it',
    review: 'Your edits are still in the form. Check what changed, then save again.',
    unseen:
      'The change is not one that can be shown here, such as a new secret. Your edits are still in the form: save again.',
    was: 'Was',
    now: 'Now',
    removed: 'Removed',
    added: 'Added',
    replaced: 'You edited this too. Saving applies your edit over it.',
    combined: 'You edited this too. The form combines both edits.',
  },
  {
    title: '尚未保存：内容在你加载之后已被修改',
    review: '你的修改仍保留在表单中。请核对以下变更，然后再次保存。',
    unseen: '该变更无法在此显示（例如更换了密钥）。你的修改仍保留在表单中，请再次保存。',
    was: '原为',
    now: '现为',
    removed: '已移除',
    added: '已添加',
    replaced: '你也修改了此项，保存后以你的修改为准。',
    combined: '你也修改了此项，表单已合并双方的修改。',
  },
);
