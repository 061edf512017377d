use super::rig::config;

#[test]
fn tls_is_the_default_and_decides_the_port() {
    let endpoint = |keys| {
        config(keys).map(|it| (it.endpoint.host, it.endpoint.port, it.endpoint.tls.is_some()))
    };
    assert_eq!(endpoint(""), Ok(("irc.test".into(), 6697, true)));
    assert_eq!(endpoint("tls = false\nserver = '[::1]'"), Ok(("::1".into(), 6667, false)));
}

#[test]
fn each_mistake_names_its_remedy() {
    for (keys, remedy) in [
        ("server = 'irc.test:6667'", "the port as `port`"),
        ("name = 'home '", "no space at either end"),
        ("name = \"my\\u00a0net\"", "no unusual spaces"),
        ("nick = '1 up'", "start with a letter"),
        ("channels = ['wheel']", "does not start with #"),
        ("channels = ['#wheel key']", "goes in `keys`"),
        ("channels = ['#a', '#A']", "twice"),
        ("channels = ['#a[', '#a{']", "twice"),
        ("keys = { '#other' = 'k' }", "add this channel"),
        ("tls = false\npassword = 'p'", "allow_plaintext_password"),
        ("tls = false\nserver_password = 'p'", "allow_plaintext_password"),
        ("tls = false\nca_file = 'ca.pem'", "needs TLS"),
        ("ca_file = 'Cargo.toml'", "holds no certificate"),
        ("fingerprint = 'abc'", "64 hexadecimal digits"),
        ("account = 'wheel'", "set `password`"),
        ("password = { env = 'WHEELBOT_UNSET' }", "WHEELBOT_UNSET is not set"),
        ("password = { file = 'missing' }", "check the path"),
        ("admins = ['ann']", "anyone can take a nick"),
        ("admins = ['ann!*@*']", "name the host"),
        ("admins = ['ann!ann@*.*']", "name the host"),
        ("flood = 'fast'", "\"libera\""),
        ("flood = { burst = 0, interval = 1 }", "from 1 to 1000"),
        ("flood = { burst = 1, interval = nan }", "from 0.001 to 60"),
        ("identify = 'Q AUTH {account} hunter2'\npassword = 'p'", "goes in `password`"),
        ("identify = '#c {password}'\npassword = 'p'", "whom to message"),
        ("identify = 'Q AUTH {acount} {password}'\npassword = 'p'", "whom to message"),
        ("identify = 'Q AUTH {password}'", "set `password`"),
        ("relays = ['bridge']", "anyone can take a nick"),
        ("ca_file = 'src'", "not a file"),
        ("nick_lock = 'yes'", "a mode letter"),
    ] {
        let error = config(keys).unwrap_err();
        assert!(error.contains(remedy), "{keys}: {error}");
    }
}

#[test]
fn a_huge_certificate_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 32).unwrap();
    for key in ["ca_file", "client_certificate"] {
        let error = config(&format!("{key} = '{}'", file.path().display())).unwrap_err();
        assert!(error.contains("at most 2 MiB"), "{error}");
    }
}

#[test]
fn a_secret_comes_from_a_file_or_the_environment() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}from a file\r\n").unwrap();
    let keys = format!(
        "password = {{ file = '{}' }}\nserver_password = {{ env = 'CARGO_PKG_NAME' }}",
        file.path().display()
    );
    let login = config(&keys).unwrap().login;
    assert_eq!(login.password.unwrap().expose(), "from a file");
    assert_eq!(login.server_password.unwrap().expose(), "wheelbot");
}

#[test]
fn no_error_or_debug_output_shows_a_secret() {
    for keys in [
        "password = '271828'\nserver_password = '271828'\nkeys = { '#wheel' = '271828' }",
        "password = 271828",
        "password = { value = '271828' }",
        "password = \"271828\\nQUIT\"",
        "keys = { '#wheel' = '271828 x' }",
    ] {
        assert!(!format!("{:?}", config(keys)).contains("271828"), "{keys}");
    }
}
