//! Which server certificates are trusted, and the bot's own.

use std::fs::{self};
use std::path::Path;
use std::sync::Arc;

use ring::digest::{SHA256, digest};
use serde::Deserialize;
use tokio_rustls::{TlsConnector, rustls};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore};

/// Several times the size of a system's whole list of authorities.
const MAX_FILE_MIB: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tls {
    pub name: ServerName<'static>,
    pub trust: Trust,
    pub client: Option<ClientCertificate>,
}

impl Tls {
    /// Reads the system's certificates afresh, since they change in a process that runs for years.
    pub fn connector(&self) -> Result<TlsConnector, rustls::Error> {
        let builder = ClientConfig::builder_with_provider(Arc::new(provider()))
            .with_safe_default_protocol_versions()?;
        let roots = |certificates: Vec<CertificateDer>| {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(certificates);
            roots
        };
        let builder = match &self.trust {
            Trust::System => builder
                .with_root_certificates(roots(rustls_native_certs::load_native_certs().certs)),
            Trust::Authorities(list) => builder.with_root_certificates(roots(list.clone())),
            Trust::Pinned(pin) => {
                builder.dangerous().with_custom_certificate_verifier(Arc::new(*pin))
            }
        };
        let config = match &self.client {
            Some(ClientCertificate(key)) => {
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(key.clone())))
            }
            None => builder.with_no_client_auth(),
        };
        Ok(Arc::new(config).into())
    }
}

pub fn server_name(host: &str) -> Result<ServerName<'static>, String> {
    ServerName::try_from(host.to_owned())
        .map_err(|_| "this is not a host name; check its spelling".into())
}

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but is small and quick to build"
)]
fn provider() -> CryptoProvider {
    crypto::ring::default_provider()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trust {
    System,
    Authorities(Vec<CertificateDer<'static>>),
    Pinned(Pin),
}

impl Trust {
    pub fn authorities(file: &Path) -> Result<Self, String> {
        certificates(file).map(Self::Authorities)
    }
}

fn read(file: &Path) -> Result<Vec<u8>, String> {
    let cannot_read = |error| format!("cannot read {}: {error}; check the path", file.display());
    let found = fs::metadata(file).map_err(cannot_read)?;
    // Opening a FIFO would wait for a writer.
    if !found.is_file() || found.len() > MAX_FILE_MIB << 20 {
        let file = file.display();
        return Err(format!("{file} is not a file of at most {MAX_FILE_MIB} MiB; name a PEM file"));
    }
    fs::read(file).map_err(cannot_read)
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let found: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&read(file)?).collect();
    found.ok().filter(|found| !found.is_empty()).ok_or_else(|| {
        format!("{} holds no certificate; use a PEM file with BEGIN CERTIFICATE", file.display())
    })
}

#[derive(Clone, derive_more::Debug)]
#[debug("<certificate and key>")]
pub struct ClientCertificate(Arc<CertifiedKey>);

impl ClientCertificate {
    pub fn read(certificate: &Path, key: &Path) -> Result<Self, String> {
        let chain = certificates(certificate)?;
        let secret = PrivateKeyDer::from_pem_slice(&read(key)?).map_err(|_| {
            format!("{} holds no unencrypted PEM key; name one as `client_key`", key.display())
        })?;
        CertifiedKey::from_der(chain, secret, &provider()).map(|key| Self(key.into())).map_err(
            |error| {
                format!("the certificate and its key cannot be used ({error}); make a new pair")
            },
        )
    }
}

impl PartialEq for ClientCertificate {
    fn eq(&self, other: &Self) -> bool {
        self.0.cert == other.0.cert
    }
}

impl Eq for ClientCertificate {}

/// The SHA-256 digest of a certificate. It stands in for the checks of issuer, name and date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Pin([u8; 32]);

impl TryFrom<String> for Pin {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits: Option<Vec<u32>> =
            text.chars().filter(|&c| c != ':').map(|c| c.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 64).ok_or(
            "write the 64 hexadecimal digits that `openssl x509 -noout -fingerprint -sha256` prints",
        )?;
        Ok(Self(std::array::from_fn(|i| (digits[2 * i] * 16 + digits[2 * i + 1]) as u8)))
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if digest(&SHA256, certificate).as_ref() == self.0 {
            Ok(ServerCertVerified::assertion())
        } else {
            Err(CertificateError::ApplicationVerificationFailure.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = provider().signature_verification_algorithms;
        crypto::verify_tls12_signature(message, certificate, signature, &algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = provider().signature_verification_algorithms;
        crypto::verify_tls13_signature(message, certificate, signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<rustls::SignatureScheme> {
        provider().signature_verification_algorithms.supported_schemes()
    }
}
