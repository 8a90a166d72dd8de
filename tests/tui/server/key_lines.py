"""Lines of an authorized_keys file, with what each does for a client at 127.0.0.1."""

ADMITTED = [
    "{key}",
    ' \t{key} a comment, with from="10.0.0.1"\r',
    "=== friends ===\n{key}",
    'from="127.0.0.1" {key}',
    'FROM="10.0.0.1,127.0.0.0/8" {key}',
    'from="!10.*,127.0.0.?,home.example" {key}',
    'from="10.9.9.9" {key}\n{key}',
    'expiry-time="20991231" {key}',
    'Expiry-Time="209912312359Z" {key}',
    'restrict,pty,no-X11-forwarding,permitopen="a:1",environment="A=b \\" ,c" {key}',
]
REFUSED = [
    "# {key}",
    "# a comment\u2028{key}",
    "REVOKED {key}",
    "@revoked {key}",
    'expiry-time="20200101" {key}',
    'expiry-time="20200101",expiry-time="20991231" {key}',
    'expiry-time="2099" {key}',
    'expiry-time="20991301" {key}',
    'expiry_time="20991231" {key}',
    'From="10.9.9.9" {key}',
    'form="127.0.0.1" {key}',
    "from=127.0.0.1 {key}",
    'from="127.0.0.1 {key}',
    'from="" {key}',
    'from="!127.0.0.1,*" {key}',
    'from="!10.0.0.1" {key}',
    'from="127.0.0.1/8" {key}',
    'from="127.0.0.0/255.0.0.0" {key}',
    'from="10.9.9.9",from="127.0.0.1" {key}',
    'from="10.9.9.9", no-pty {key}',
    'no-pty from="10.9.9.9" {key}',
    'no-pty="yes" {key}',
    "cert-authority {key}",
    'principals="ada" {key}',
]
# sshd admits these, within limits that dicebox has no way to enforce.
NOT_ENFORCED = ['command="true" {key}', "verify-required {key}", 'from="!*.example,*" {key}']
