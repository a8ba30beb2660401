import type { Family } from '../phrases.js';

export const SYSTEM: Family = {
  [`shutdown reboot halt poweroff wipefs blkdiscard mkswap mke2fs newfs_apfs newfs_hfs lvremove vgremove pvremove lvreduce userdel
    deluser groupdel usermod passwd chpasswd visudo grub-install setenforce`]: { otherwise: 'system' },
  'fdisk sfdisk gdisk sgdisk parted': { read: '-l|--list|-p|--print|-d, ... print', otherwise: 'system' },
  diskutil: {
    read: 'list|info|verify*, apfs list',
    system: '... erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat|delete*',
    otherwise: 'local',
  },
  'zfs zpool btrfs cryptsetup mdadm virsh vboxmanage': {
    read: 'list|status|get',
    system: '... destroy|rollback|delete|luksformat|lukserase|erase|undefine|unregistervm, --zero-superblock|--create',
    otherwise: 'local',
  },
  systemctl: {
    read: 'status|show|cat|list-*|is-*, --failed',
    system: 'reboot|poweroff|halt|isolate, stop|disable|mask|kill !--user',
    otherwise: 'interrupt',
  },
  service: { read: '* status, --status-all', system: '* stop', otherwise: 'interrupt' },
  'pm2 supervisorctl nginx apachectl pg_ctl': {
    read: 'list|ls|status|logs|show|describe|configtest, -t|-T',
    otherwise: 'interrupt',
  },
  'kill pkill killall': { read: '-0|-l', otherwise: 'interrupt' },
  journalctl: { system: '--vacuum-time|--vacuum-size|--vacuum-files', otherwise: 'read' },
  crontab: { read: '-l', otherwise: 'system' },
  launchctl: { read: 'list|print*|getenv', system: 'bootout|unload|remove|disable|reboot', otherwise: 'local' },
  'iptables ip6tables pfctl': { read: '-L|-S|--list|-s !-A|-I|-D', otherwise: 'system' },
  'ufw nft': { read: 'status|list|show, app list', otherwise: 'system' },
  'firewall-cmd': { read: '--state|--list-all|--list-ports|--list-services', otherwise: 'system' },
  'ip ifconfig route': { system: '... down|del|delete|flush', otherwise: 'read' },
  sysctl: { system: '-w, *=*', otherwise: 'read' },
  defaults: { read: 'read*|domains|find', system: 'delete', otherwise: 'local' },
  security: { read: 'find-*|list-*|show-*', system: 'delete-*|add-trusted-cert', otherwise: 'local' },
  'gpg gpg2': {
    system: '--delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key|--delete-secret-and-public-keys',
    publish: '--send-keys',
    read: '--list-keys|--list-secret-keys|--verify|-k|-K',
    otherwise: 'local',
  },
  'csrutil spctl fdesetup': { read: 'status, --status|--assess|-a', otherwise: 'system' },
  'dscl sysadminctl': { system: '-delete|-deleteUser|-passwd|-resetPasswordFor, ... delete', otherwise: 'local' },
  'nvram tccutil': { read: '-p', otherwise: 'system' },
  'networksetup scutil pmset softwareupdate umount useradd adduser groupadd': { otherwise: 'local' },
  'hostname mount': { local: '*, -a', otherwise: 'read' },
  plutil: { read: '-p|-lint', otherwise: 'local' },
  wsl: { wipe: '--unregister' },
  history: { system: '-c', otherwise: 'read' },
};
