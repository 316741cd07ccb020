import { defineText } from '../i18n/define-text.ts';

export const conflictText = defineText(
  {
    title: 'Not saved: this was changed after you loaded it',
    review: 'What you entered is kept. Check what changed, then try again.',
    unseen: 'The change cannot be shown here; it may be a new secret. What you entered is kept: try again.',
    was: 'Was',
    now: 'Now',
    removed: 'Removed',
    added: 'Added',
    replaced: 'You edited this too. Saving applies your edit over it.',
    combined: 'You edited this too. The form combines both edits.',
  },
  {
    title: '未保存：内容在加载后已被修改',
    review: '你填写的内容已保留。请核对以下变更，然后重试。',
    unseen: '该变更无法在此显示，可能是更换了密钥。你填写的内容已保留，请重试。',
    was: '原为',
    now: '现为',
    removed: '已移除',
    added: '已添加',
    replaced: '你也修改了此项，保存后以你的修改为准。',
    combined: '你也修改了此项，表单已合并双方的修改。',
  },
);
