// Adds the modals of two libraries that take long to bundle to `connect-modals-page.js`.
import MuiDialog from '@mui/material/Dialog';
import MuiDrawer from '@mui/material/Drawer';
import { createElement as h } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { cover, draft, MODALS } from './connect-modals-page.js';

Object.assign(MODALS, {
  'MUI Dialog': ({ close }) => h(MuiDialog, { open: true, onClose: close }, draft()),
  'MUI Drawer': ({ close }) => h(MuiDrawer, { open: true, onClose: close }, draft()),
  'React Aria Modal': ({ close }) =>
    h(
      ModalOverlay,
      { isOpen: true, isDismissable: true, onOpenChange: close, style: cover },
      h(Modal, null, h(Dialog, { 'aria-label': 'Edit' }, draft())),
    ),
});
