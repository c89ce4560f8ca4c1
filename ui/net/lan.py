"""What a phone needs to reach us: an address, a token and a certificate, kept across restarts."""

import socket
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from assistant.paths import home_folder, kept_secret, write_private

LIFETIME, RENEWAL = timedelta(days=820), timedelta(days=14)  # iOS refuses more than 825 days
LOOPBACK = ("127.0.0.1", "localhost")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "virtualbox", "vmware")


@dataclass(frozen=True)
class Lan:
    folder: Path
    token: str
    addresses: tuple[str, ...]  # the likeliest first
    names: frozenset[str]  # all that the certificate covers

    @classmethod
    def load(cls, new_link: bool = False) -> "Lan":
        folder, addresses = home_folder() / "lan", _addresses()
        wanted = {*addresses, *LOOPBACK, f"{socket.gethostname().split('.')[0].lower()}.local"}
        wanted = {name for name in wanted if name.isascii()}
        names, lasting = _covered(folder / "server.pem")
        if not (lasting and wanted <= names):
            names |= wanted  # old names stay, so a change of network needs no new one each time
            write_private(folder / "server.pem", _certificates(names))
        return cls(folder, kept_secret(folder / "token", new_link), addresses, frozenset(names))

    @property
    def port(self) -> int | None:
        """The port that was last used, which a phone's bookmark still points to."""
        path = self.folder / "port"
        return int(text) if path.exists() and (text := path.read_text()).isdigit() else None

    def keep_port(self, port: int) -> None:
        write_private(self.folder / "port", str(port).encode())

    @property
    def authority(self) -> bytes:
        """The certificate that a phone can be told to trust."""
        chain = x509.load_pem_x509_certificates((self.folder / "server.pem").read_bytes())
        return chain[-1].public_bytes(serialization.Encoding.DER)

    def tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.folder / "server.pem")
        return context


def _addresses() -> tuple[str, ...]:
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return tuple(address for *_, address in sorted(found))


def _covered(path: Path) -> tuple[set[str], bool]:
    """The names in a stored certificate, and whether it will last."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        ours = x509.load_pem_x509_certificates(path.read_bytes())[0]
    except (OSError, ValueError):
        return set(), False
    names = ours.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return {str(n.value) for n in names}, ours.not_valid_after_utc > datetime.now(UTC) + RENEWAL


def _certificates(names: set[str]) -> bytes:
    """Our key, its certificate and the authority's, as PEM.

    iOS trusts only an authority. This one signs once and its key is never stored, so trusting it
    lets nobody pose as any other site.
    """
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now = datetime.now(UTC)
    issuer = x509.Name.from_rfc4514_string(f"CN=handlens {now:%Y-%m-%d %H.%M}")

    def signed(
        subject: x509.Name, public: ec.EllipticCurvePublicKey, *extensions: x509.ExtensionType
    ) -> bytes:
        builder = x509.CertificateBuilder(
            issuer, subject, public, x509.random_serial_number(), now - timedelta(1), now + LIFETIME
        )
        identifiers = (
            x509.SubjectKeyIdentifier.from_public_key(public),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()),
        )
        for extension in (*extensions, *identifiers):
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        return builder.sign(authority_key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)

    alternatives = [
        x509.IPAddress(ip_address(name)) if name.replace(".", "").isdigit() else x509.DNSName(name)
        for name in sorted(names)
    ]
    only_signs = x509.KeyUsage(False, False, False, False, False, True, False, False, False)
    return (
        key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        + signed(
            x509.Name.from_rfc4514_string("CN=handlens"),
            key.public_key(),
            x509.BasicConstraints(False, None),
            x509.SubjectAlternativeName(alternatives),
            x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]),
        )
        + signed(issuer, authority_key.public_key(), x509.BasicConstraints(True, 0), only_signs)
    )
