import { defineText } from '../../i18n/define-text.ts';

export const notificationText = defineText(
  {
    description: 'Decisions on your requests, and changes to your access.',
    unread: 'Unread',
    readAll: 'Mark all as read',
    empty: 'You are all caught up',
    emptyBody: 'Approvals, expiry reminders and failing pushes show up here.',
  },
  {
    description: '申请的审批结果，以及授权的各类变更。',
    unread: '未读',
    readAll: '全部标为已读',
    empty: '暂无消息',
    emptyBody: '审批结果、到期提醒和推送故障会显示在这里。',
  },
);
